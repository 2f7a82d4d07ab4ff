import sys

from knn_lab.cli import main

sys.exit(main())
