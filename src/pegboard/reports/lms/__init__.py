"""The files of Canvas, Moodle and Blackboard."""
