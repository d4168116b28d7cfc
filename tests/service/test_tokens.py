import hashlib
import hmac

import pytest

from escarmouche_service.auth.tokens import TokenDeriver, hashed


@pytest.mark.parametrize("size", [0, 100, 5000])
def test_a_receipt_is_the_standard_hmac_whatever_the_request_s_length(size):
    seed, body = hashlib.sha256(b"('key', 'game', 0)").digest(), b"x" * size
    key, request = (hmac.new(seed, message, "sha256").hexdigest() for message in (b"key", b"body:" + body))

    assert TokenDeriver("key", "game", 0).receipt(body) == (key[:32], request[:16])


def test_a_token_s_hash_is_its_sha_256():
    assert hashed("esc_é") == hashlib.sha256("esc_é".encode()).hexdigest()
