from tests.generate import catalogues, reference

catalogues.write_all()
reference.write()
