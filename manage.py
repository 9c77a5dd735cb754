#!/usr/bin/env python3
from ddzsite.cli import main

if __name__ == "__main__":
    main()
