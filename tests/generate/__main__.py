from tests.generate import catalogues, picture, reference

catalogues.write_all()
reference.write()
picture.write()
