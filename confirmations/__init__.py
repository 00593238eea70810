"""The gate, the only caller of a tool: policy, approvals, grants, capabilities and the audit log."""
