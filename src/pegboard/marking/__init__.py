"""What hidden tests are made of. None of it is released, or reaches a student's process."""
