"""Run by `./run bench`, never by CI: times depend on the machine."""
