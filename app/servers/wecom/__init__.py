"""WeCom: group notices through the group robot, and people and to-dos through its own `wecom-cli`."""
