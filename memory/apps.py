"""Where episodes come from, beside the apps whose tools have acted."""

CHAT = "chat"  # what a person sent
AGENT = "agent"  # what their agent answered
REMEMBER = "remember"  # what they asked to be kept
FACT = "fact"
INSIGHT = "insight"
LESSON = "lesson"
GROUP = "group"  # what a group's members said to each other
TEAM = "team"  # the results of workflows
UNTOLD = "memory", "data", "task", "privacy", "accounts"  # what their tools do is no episode
