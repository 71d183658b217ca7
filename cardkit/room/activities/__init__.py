"""What a teacher can send to the class. Start with activity.py."""
