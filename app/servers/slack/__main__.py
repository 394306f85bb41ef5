from app.servers.slack.main import main

raise SystemExit(main())
