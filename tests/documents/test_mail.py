import pytest

from citeground.documents import read_bytes
from citeground.model.errors import DocumentError
from tests.documents.making import FALSE, SOUND, message


@pytest.mark.parametrize("name", ["a.eml", "a.txt", "<stdin>"])
@pytest.mark.parametrize("packing", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize(("text", "charset"), [(FALSE, "utf-8"), (FALSE, "macintosh"), ("ст. 625 ЦК", "koi8-u")])
def test_a_message_is_its_subject_and_body(name, packing, text, charset):
    data = message(text, charset=charset, cte=packing).as_bytes()
    assert read_bytes(data, name).text == f"Draft\n\n{text}\n"


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r", b"  \n"])
@pytest.mark.parametrize("packing", ["base64", "quoted-printable"])
def test_a_message_s_line_ends_make_no_difference(packing, line_end):
    head, _, body = message(FALSE * 5, cte=packing).as_bytes().partition(b"\n\n")
    data = head.replace(b"\n", line_end) + line_end + line_end.lstrip(b" ") + body.replace(b"\n", line_end)
    assert FALSE * 5 in read_bytes(data, "a.txt").text


def test_only_the_start_of_a_huge_header_is_parsed():
    data = b"MIME-Version: 1.0\nSubject: " + b"=?utf-8?q?a?= " * 3_000 + b"\n\n" + SOUND.encode()
    text = read_bytes(data, "a.eml").text
    assert (text.endswith(SOUND), len(text) < 300) == (True, True)


def test_a_message_of_too_many_parts_is_refused():
    with pytest.raises(DocumentError, match="5,000 parts"):
        read_bytes(b"Content-Type: multipart/mixed; boundary=b\n\n" + b"--b\n\nx\n" * 6_000, "a.eml")


def test_a_memo_with_a_from_line_is_no_message():
    text = f"To: File\nFrom: Clerk\nSubject: Venue\n\n{FALSE}\nContent-Type: text/plain"
    assert read_bytes(text.encode(), "a.txt").text == text


def test_of_two_alternatives_one_is_read_and_a_logo_is_no_attachment():
    mail = message(FALSE)
    mail.add_alternative(f'<p>{FALSE}<img src="cid:logo" width="90">', subtype="html")
    mail.get_payload()[1].add_related(b"\x89PNG", "image", "png", cid="<logo>", filename="image001.png")
    mail.add_attachment(b"0", maintype="application", subtype="pkcs7-signature", filename="smime.p7s")
    document = read_bytes(mail.as_bytes(), "a.eml")
    assert (document.text, document.attachments, document.skipped) == (f"Draft\n\n{FALSE}", (), ())


def test_a_scan_pasted_into_a_message_does_not_pass_in_silence(no_tesseract, photograph):
    mail = message('<p>See below.<img src="cid:scan">', subtype="html")
    mail.add_related(photograph([SOUND], size=(900, 300)), "image", "png", cid="<scan>")
    assert "Install Tesseract" in read_bytes(mail.as_bytes(), "a.eml").unreadable_advice


def test_a_forwarded_message_and_files_of_one_name_are_each_read():
    mail = message(files={"a.txt": SOUND})
    mail.add_attachment(FALSE, filename="a.txt")
    mail.add_attachment(message(FALSE))
    attached = read_bytes(mail.as_bytes(), "m").attachments
    assert [(each.source, "9391" in each.text) for each in attached] == [
        ("m/a.txt", False),
        ("m/(2) a.txt", True),
        ("m/message.eml", True),
    ]


def test_a_message_that_was_cut_short_is_refused():
    with pytest.raises(DocumentError, match="truncated"):
        read_bytes(message(files={"a.txt": FALSE * 20}).as_bytes()[:-200], "a.eml")


def test_an_outlook_message_is_named_as_one():
    with pytest.raises(DocumentError, match="Outlook"):
        read_bytes(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + "__substg1.0_".encode("utf-16-le"), "a.msg")


def test_parts_that_nest_too_deeply_are_refused():
    def nested(levels):
        opening = "".join(f"Content-Type: multipart/mixed; boundary=b{n}\n\n--b{n}\n" for n in range(levels))
        closing = "".join(f"\n--b{n}--\n" for n in reversed(range(levels)))
        return f"{opening}\n{SOUND}{closing}".encode()

    assert SOUND in read_bytes(nested(30), "a.eml").text
    with pytest.raises(DocumentError, match="30 levels deep"):
        read_bytes(nested(31), "a.eml")
