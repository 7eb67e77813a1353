from ripplegraph.cli.main import main

raise SystemExit(main())
