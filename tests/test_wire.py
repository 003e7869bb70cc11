import socket
import struct
import threading
from contextlib import suppress

import cvxopt
import msgpack
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from marginkit.checking import Failure, array, parts, show
from marginkit.sandbox.protocol import BadMessage
from marginkit.sandbox.quotas import REPLY_SIZE
from marginkit.sandbox.wire import Channel, Opaque

seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)
channel = Channel(None)
numeric = arrays.arrays(
    st.sampled_from(["f8", "f4", "i8", "u1", "?"]), arrays.array_shapes(min_dims=0, min_side=0, max_side=3)
)
values = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**62), 2**62) | st.floats() | st.text(max_size=9) | numeric,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.dictionaries(st.text("ab"), inner, max_size=2)
    ),
    max_leaves=8,
)


def read_as_a_check_would(data):
    """True if it was a message. Any exception but a refusal or a failed check fails the test."""
    try:
        value = channel.decode(data)
    except BadMessage:
        return False
    assert len(show(value)) < 300
    for shape in (None, (), (None,), (2, None)):
        with suppress(Failure):
            assert array(value, "It", shape).dtype == float
    with suppress(Failure):
        assert len(parts(value, "It", "w", "b")) == 2
    return True


@seeded
@given(values)
def test_plain_data_crosses_unchanged(value):
    crossed = channel.decode(channel.encode(value))
    assert type(crossed) is type(value)
    np.testing.assert_equal(crossed, value)


@seeded
@given(values, st.lists(st.tuples(st.integers(0, 999), st.integers(0, 255)), max_size=4), st.integers(0, 3))
def test_a_damaged_reply_is_refused_or_is_plain_data(value, changes, cut):
    data = bytearray(channel.encode(value))
    for place, byte in changes:
        data[place % len(data)] = byte
    assert read_as_a_check_would(data[: len(data) - cut]) or changes or cut


@seeded
@given(
    st.integers(0, 6),
    st.integers(0, 14),
    st.lists(st.integers(0, 2**32 - 1) | st.integers(0, 2), max_size=4),
    st.binary(max_size=16),
)
def test_forged_arrays(code, dtype, shape, content):
    forged = struct.pack(f"<BB{len(shape)}I", dtype, len(shape), *shape) + content
    accepted = read_as_a_check_would(msgpack.packb(msgpack.ExtType(code, forged)))
    assert not (accepted and code == 0 and np.prod(shape, dtype=float) > len(content))


@pytest.mark.parametrize(
    "data",
    [b"\x91" * 10**5, b"\xdd\xff\xff\xff\xff", msgpack.packb([[[]] * 10**5] * 50), b"\x81\x90\x00"],
    ids=len,
)
def test_bombs_are_refused(data):
    assert not read_as_a_check_would(data)


def test_a_long_reply_is_refused_before_it_is_read():
    ours, theirs = socket.socketpair()
    with ours, theirs, pytest.raises(BadMessage, match="over the limit"):
        theirs.sendall(struct.pack("<I", REPLY_SIZE + 1))
        Channel(ours).receive()


def test_other_objects_become_plain():
    sent = [cvxopt.matrix([[1.0, 2.0], [3.0, 4.0]]), range(2), {5}, np.float32(2), 10**30, object()]
    matrix, *rest, other = channel.decode(channel.encode(sent))
    assert matrix.tolist() == [[1, 3], [2, 4]] and rest == [[0, 1], [5], 2, 1e30]
    assert isinstance(other, Opaque)


def test_a_sparse_matrix_keeps_its_shape():
    assert channel.decode(channel.encode(cvxopt.spmatrix([5.0], [0], [1]))).tolist() == [[0, 5]]


def test_messages_that_arrive_together_or_in_pieces_are_told_apart():
    ours, theirs = socket.socketpair()
    messages = ["a", list(range(30_000)), None, "b"]  # the second takes two reads
    with ours, theirs:
        sender = threading.Thread(target=lambda: [Channel(theirs).send(message) for message in messages])
        sender.start()
        channel = Channel(ours)
        assert [channel.receive() for _ in messages] == messages
        sender.join()
