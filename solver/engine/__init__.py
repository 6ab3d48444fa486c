"""What is best. Inside the engine, numbers are integers over a stated common denominator."""
