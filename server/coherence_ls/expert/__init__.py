"""The virtual expert: it puts its rules in words, explains a verdict, and learns from a team's feedback."""
