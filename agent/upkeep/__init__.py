"""What an agent does for its memory between turns. None of it is on a reply's path, and none of it has tools."""
