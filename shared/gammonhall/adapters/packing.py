"""An item's JSON as DynamoDB stores it. A write is billed by the kilobyte."""

import zlib
from binascii import hexlify, unhexlify

LONGEST_PLAIN_DATA = 800
"""Data that fits in a kilobyte with its keys stays readable text."""

# What matches have in common, so that none has to spell it out. Stored items refer to these
# very bytes, so they can never change. zlib's header says whether an item does.
_MATCH_DICTIONARY = (
    b'"jacoby","beaver","incognito","private"],"point_value":"phase":"double","phase":"over",'
    b'"ending":"drop","resignation""result":{"winner":0,"reason":"score","ended_at":,'
    b'"points":null}"outage":{"started_at":,"ended_at":,"by_operator":false},"spot":{"round":1,'
    b'"slot":0},"last_game":null,"dice":null,"phase":"roll","crowd":true,"pruned":true,'
    b'"rating":1500.0},{"id":"\0","created_at":1,"settings":{"length":5,"game_seconds":300,'
    b'"move_seconds":15,"conventions":["crawford","rated"]},"stake":1000,"fee_bps":400,'
    b'"tournament_id":null,"seats":[{"person":{"player_id":"","name":"","rating":1},'
    b'"hold_id":"\0","chain":{"commitment":"\0\0\0","latest":"\0\0\0","reveals":1},"ready":true,'
    b'"last_command":"\0","gammons":0,"dice":{"faces":[],"doubles":0},"owes_reveal":false},'
    b'{"person":{"player_id":"},"owes_reveal":false}],"secret":"\0\0\0",'
    b'"state":{"rules":{"length":5,"beaver":false,"jacoby":false,"crawford":true,"limit":null},'
    b'"score":[0,0],"game":1,"crawford_game":false,"checkers":[[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,'
    b'0,0,0,0,0,0,0,2,0],[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]],"phase":"move","turn":1,'
    b'"dice":[],"cube":{"value":1,"owner":null},"offer":null,"resign_rejected":false,'
    b'"last_game":{"winner":0,"points":1,"ending":"single","cube":1,"level":1}},'
    b'"clock":{"move_ms":15000,"bank_ms":[300000,300000],"running":1,"since":1,"free_ms":15000,'
    b'"paused_free_ms":0},"ready_since":1,"ready_ms":60000,"reminded":false,"version":,"rolls":,'
    b'"log":"@1 p0+ r1+ p1+ r0+ ","archived_pages":0,"last_roll":{"seat":1,"dice":[]},'
    b'"last_play":{"seat":0,"dice":[],"steps":[[],[]]},"result":null,"audience":{"direct":[[""],'
    b'[""]],"crowd":false,"changes":[0,0],"pruned":false},"outage":null,"clock_changes":0,'
    b'"refunded_version":0,"reveal_by":null,"late_commitment":false,"spot":null,"arranged":false}'
)
# A small window and table are quick to set up, which is most of the work for so little data.
_WINDOW_BITS, _MEMORY_LEVEL = 13, 6
# Ids and hashes don't compress, so they follow the zlib stream as plain bytes, ten to a mark.
_RUN_BYTES = 10
_RUN_OF_ZEROS = hexlify(bytes(_RUN_BYTES))
_HEX_TO_ZEROS = bytes.maketrans(b"0123456789abcdef", b"0" * 16)
_MARK = b"\0"  # which JSON never holds


def pack(kind: str, data: bytes) -> bytes:
    if kind != "match":
        return zlib.compress(data, 1)
    texts, runs = _split_at_hex(data)
    packer = zlib.compressobj(wbits=_WINDOW_BITS, memLevel=_MEMORY_LEVEL, zdict=_MATCH_DICTIONARY)
    return packer.compress(_MARK.join(texts)) + packer.flush() + unhexlify(b"".join(runs))


def unpack(packed: bytes) -> bytes:
    unpacker = zlib.decompressobj(zdict=_MATCH_DICTIONARY)
    first, *others = unpacker.decompress(packed).split(_MARK)
    runs = hexlify(unpacker.unused_data, " ", _RUN_BYTES).split()
    return first + b"".join(run + text for run, text in zip(runs, others, strict=True))


def _split_at_hex(data: bytes) -> tuple[list[bytes], list[bytes]]:
    """A regular expression would do, but takes longer than the compression."""
    texts, runs, start = [], [], 0
    for masked_text in data.translate(_HEX_TO_ZEROS).split(_RUN_OF_ZEROS):
        end = start + len(masked_text)
        texts.append(data[start:end])
        start = end + len(_RUN_OF_ZEROS)
        runs.append(data[end:start])
    return texts, runs
