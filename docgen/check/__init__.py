"""What `docgen check` finds in the comments, and how much of the public interface has one."""
