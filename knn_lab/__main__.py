import sys

from knn_lab.server.cli import main

sys.exit(main())
