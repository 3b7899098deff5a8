from foresay_server.cli import main

raise SystemExit(main())
