"""/skills"""
