"""What is made from the code: `./run generate` rewrites it, and tests fail when it is out of date."""
