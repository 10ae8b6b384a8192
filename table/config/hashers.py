"""Password hashes that stay as they were stored."""

from django.contrib.auth.hashers import PBKDF2PasswordHasher


class LastingHasher(PBKDF2PasswordHasher):
    def must_update(self, encoded: str) -> bool:
        """Sessions are tied to the hash, so making it again would sign every other device out.

        A higher iteration count applies from the next change of password.
        """
        return False
