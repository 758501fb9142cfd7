from sosproof.cli.main import main

raise SystemExit(main())
