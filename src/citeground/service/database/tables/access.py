"""Who may use the service. Every `digest` is the SHA-256 of a secret that is not kept."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, LargeBinary, Table

from citeground.service.database.columns import Moment, Name, metadata

api_keys = Table(
    "api_keys",
    metadata,
    Column("id", Name(8), primary_key=True),
    Column("name", Name, nullable=False),
    Column("digest", Name(64), nullable=False, unique=True),
    Column("created", Moment, nullable=False),
    Column("revoked", Moment),
    Column("rate", Integer, nullable=False),
    # The latest minute since 1970 in which it was used, and how often.
    Column("minute", BigInteger),
    Column("uses", Integer, nullable=False),
    Column("owner", Name),
)

users = Table(
    "users",
    metadata,
    Column("name", Name, primary_key=True),
    Column("full_name", Name, nullable=False),
    Column("is_attorney", Boolean, nullable=False),
    Column("is_admin", Boolean, nullable=False),
    Column("is_active", Boolean, nullable=False),
    Column("knows_limits", Boolean, nullable=False),
    # An argon2 hash; null until the invitation is taken up.
    Column("password", Name),
)

invitations = Table(
    "invitations",
    metadata,
    Column("digest", Name(64), primary_key=True),
    # Null for the first account.
    Column("person", Name, ForeignKey("users.name")),
    Column("expires", Moment, nullable=False),
)

sessions = Table(
    "sessions",
    metadata,
    Column("digest", Name(64), primary_key=True),
    Column("person", Name, ForeignKey("users.name"), nullable=False),
    # A session that has ended is remembered for a while, so that a form that was left open can still be sent.
    Column("expires", Moment, nullable=False),
    # Of the token in its forms; null once those forms are void.
    Column("token_digest", Name(64)),
)

receipts = Table(
    "receipts",
    metadata,
    # Of all that a form sent.
    Column("digest", Name(64), primary_key=True),
    Column("time", Moment, nullable=False),
    # Encrypted; null while the form is being acted on.
    Column("answer", LargeBinary),
)

attempts = Table(
    "attempts",
    metadata,
    Column("id", Name(32), primary_key=True),
    # Of the name that was tried, which may be a password typed in the wrong box.
    Column("digest", Name(64), nullable=False),
    Column("address", Name, nullable=False),
    Column("time", Moment, nullable=False),
)
