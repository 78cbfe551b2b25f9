"""`python -m aquatica` is the same as `aquatica-ai`."""

from aquatica.cli.main import main

if __name__ == "__main__":
    main()
