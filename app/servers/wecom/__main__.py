from app.servers.wecom.main import main

raise SystemExit(main())
