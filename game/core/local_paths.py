"""Takes passwords and the folders of this computer out of the names that people share."""

import re
from pathlib import PureWindowsPath

# What comes before a path in an agent's name, as in AGENT+FILE.py or think:AGENT. It is not in a
# web address, or after a drive's letter.
JOINT = re.compile(r"(?:(?<!\+)\+|(?<=\w\w):(?!//))(?=[/\\~.]|[A-Za-z]:)")
ADDRESS = re.compile(r"https?://", re.IGNORECASE)
_LOGIN = re.compile(rf"({ADDRESS.pattern}).*@", re.IGNORECASE | re.DOTALL)


def without_password(agent: str) -> str:
    """Takes the user and the password out of an address."""
    return _LOGIN.sub(r"\1", agent)


def is_local_path(text: str) -> bool:
    """Tells whether it leads out of the current folder. Windows' rules read any system's paths."""
    path = PureWindowsPath(text)
    return bool(path.root) or (len(path.parts) > 1 and path.parts[0] in ("~", ".."))


def short_name(path: str) -> str:
    """Names a file without its folders. A run's best agent goes by the name of the run."""
    file = PureWindowsPath(path)
    return (file.parent.name if file.name == "best.safetensors" else "") or file.name


def shareable_name(agent: str) -> str:
    """Shortens each path in an agent's name. A name within the saves folder stays as it is."""
    agent = without_password(agent)
    for path in filter(is_local_path, JOINT.split(agent)):
        agent = agent.replace(path, short_name(path) or path, 1)
    return agent
