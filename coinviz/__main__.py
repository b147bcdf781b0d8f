import sys

from coinviz.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
