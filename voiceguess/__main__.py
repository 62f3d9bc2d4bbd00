from voiceguess.cli.main import main

raise SystemExit(main())
