from tests.generate import catalogues

catalogues.write_all()
