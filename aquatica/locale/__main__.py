"""Update every catalogue, and list the phrases that still need translating."""

import sys

from aquatica.locale.catalogue import catalogue_path, forms, update
from aquatica.text.i18n import LANGUAGES


def main() -> int:
    waiting = 0
    for language in LANGUAGES[1:]:
        missing = update(language)
        for message in missing:
            print(forms(message.id)[0])
        print(f"{catalogue_path(language)}: {len(missing)} to translate")
        waiting += len(missing)
    return 1 if waiting else 0


if __name__ == "__main__":
    sys.exit(main())
