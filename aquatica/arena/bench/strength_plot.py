"""Strength against thinking time, drawn with Matplotlib."""

import io
import math
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from aquatica.arena.bench.strength import BotRating
from aquatica.errors import AquaticaError
from aquatica.extras import require
from aquatica.files import write_atomic
from aquatica.outputs import FileKind, check_output
from aquatica.text.typed import printable

SUFFIXES = (".png", ".svg", ".pdf")


class StrengthPlot:
    """Made before the games are played, so that a bad name or a missing extra wastes none."""

    def __init__(self, path: Path, force: bool = False) -> None:
        if path.suffix.lower() not in SUFFIXES:
            raise AquaticaError(f"{path}: a plot's name must end in one of {', '.join(SUFFIXES)}")
        check_output(path, replaces=FileKind.PICTURE, force=force)
        self._path = path
        self._figures = require("matplotlib.figure", extra="plots", purpose="--plot")

    def save(self, ratings: Sequence[BotRating], scale: str, caption: str) -> None:
        """A line joins the budgets of one bot."""
        families = defaultdict(list)
        for rating in sorted(
            (rating for rating in ratings if math.isfinite(rating.seconds_a_move)),
            key=lambda rating: rating.seconds_a_move,
        ):
            name = rating.spec.partition(":")[0]
            families[rating.spec if name in ("py", "exec") else name].append(rating)

        figure = self._figures.Figure(figsize=(8, 5), dpi=150, layout="constrained")
        axes = figure.subplots()
        for name, family in families.items():
            times = [1000 * rating.seconds_a_move for rating in family]
            elos = [rating.elo.value for rating in family]
            errors = [rating.elo.high - rating.elo.value for rating in family]
            line = axes.errorbar(times, elos, errors, marker="o", capsize=3, elinewidth=0.8)[0]
            axes.annotate(
                printable(name),
                (times[-1], elos[-1]),
                xytext=(6, 4),
                textcoords="offset points",
                color=line.get_color(),
                parse_math=False,
            )
        axes.set(xscale="log", xlabel="thinking time a move (ms)")
        axes.set_ylabel(f"{printable(scale)}, with 95% intervals", parse_math=False)
        axes.set_title(caption, fontsize=8, parse_math=False)
        axes.margins(x=0.18)
        axes.grid(alpha=0.3)
        image = io.BytesIO()
        figure.savefig(
            image, format=self._path.suffix[1:].lower(), metadata={"Creator": "aquatica-ai"}
        )
        write_atomic(self._path, image.getvalue())
