"""What is kept between runs. Every file carries a format version."""
