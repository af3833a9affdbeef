"""Writes the files that hold other files."""

from email.message import EmailMessage
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pypdfium2
from reportlab.pdfgen.canvas import Canvas

FALSE = "Venue lies under 28 U.S.C. § 9391."
SOUND = "See Hanna v. Plumer, 380 U.S. 460 (1965)."
WORD_PERFECT = b"\xffWPC" + bytes(12)


def zipped(files, method=ZIP_DEFLATED):
    file = BytesIO()
    with ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def message(body=SOUND, files=None, **options):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "clerk@example.com", "Draft"
    mail.set_content(body, **options)
    for name, content in (files or {}).items():
        data = content.encode() if isinstance(content, str) else content
        mail.add_attachment(data, maintype="application", subtype="octet-stream", filename=name)
    return mail


def pdf(text=SOUND, files=None):
    canvas, file = Canvas(None, invariant=True), BytesIO()
    canvas.drawString(72, 700, text)
    document = pypdfium2.PdfDocument(canvas.getpdfdata())
    for name, content in (files or {}).items():
        document.new_attachment(name).set_data(content.encode() if isinstance(content, str) else content)
    document.save(file)
    document.close()
    return file.getvalue()


def odt(body, styles="", master="", files=None):
    prefixes = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("office", "text", "style", "table", "draw", "dc"))
    content = f"<office:automatic-styles>{styles}</office:automatic-styles><office:body><office:text>{body}"
    pages = f"<office:master-styles><style:master-page>{master}</style:master-page></office:master-styles>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:content {prefixes}>{content}</office:text></office:body></office:content>",
            "styles.xml": f"<office:styles {prefixes}>{pages}</office:styles>",
            **(files or {}),
        }
    )


HOLDERS = {
    "a.zip": zipped,
    "a.eml": lambda files: message(files=files).as_bytes(),
    "a.pdf": lambda files: pdf(files=files),
}
