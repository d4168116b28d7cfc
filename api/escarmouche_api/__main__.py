"""`python -m escarmouche_api` is the `escarmouche` command."""

from escarmouche_api.cli import main

if __name__ == "__main__":
    main(prog_name="escarmouche")
