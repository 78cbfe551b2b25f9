"""Every HTML file comes from a template in `templates/`. Users' text is escaped there."""

from functools import cache

import jinja2
from markupsafe import Markup

from aquatica.text.i18n import _, language
from aquatica.text.typed import printable


def render(template: str, **values: object) -> str:
    """A template may call `_`, and read `language` and its `direction`."""
    direction = "rtl" if language() == "fa" else "ltr"
    page = _environment().get_template(template)
    return page.render(_=_, language=language(), direction=direction, **values)


def _without_control_characters(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


@cache
def _environment() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_without_control_characters,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
