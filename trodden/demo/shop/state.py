"""What the shop remembers, and a log of every change made to it."""

import secrets
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Account:
    username: str
    password: str
    email: str = ""
    phone: str = ""


DEMO_ACCOUNT = Account("demo", "Trodden-demo-1", "demo@example.com", "13800138000")
SMS_CODE = "246810"  # No message is really sent, so the code is always this one.


@dataclass(frozen=True)
class Address:
    label: str
    phone: str
    city: str
    street: str


@dataclass
class Order:
    number: int
    lines: dict[str, int]
    address: Address
    cancelled: bool = False


@dataclass(frozen=True)
class Mutation:
    """One change, such as ``Mutation("cart.add", "mug")``."""

    kind: str
    subject: str


@dataclass
class Session:
    """One browser's own copy of the shop, so that no run depends on an earlier one."""

    id: str
    addresses: dict[int, Address]
    log: list[Mutation]
    accounts: dict[str, Account] = field(
        default_factory=lambda: {DEMO_ACCOUNT.username: DEMO_ACCOUNT}
    )
    user: str | None = None
    code_sent_to: str | None = None
    cart: dict[str, int] = field(default_factory=dict)
    favourites: set[str] = field(default_factory=set)
    orders: list[Order] = field(default_factory=list)
    tray: list[str] = field(default_factory=list)
    tickets: int = 0
    promotion_seen: bool = False
    toast: str | None = None

    def record(self, kind: str, subject: str) -> None:
        self.log.append(Mutation(kind, subject))


@dataclass
class State:
    """Every session, and their mutations in the order they happened."""

    sessions: dict[str, Session] = field(default_factory=dict)
    log: list[Mutation] = field(default_factory=list)

    def open_session(self, addresses: list[Address]) -> Session:
        session = Session(secrets.token_hex(16), dict(enumerate(addresses, 1)), self.log)
        self.sessions[session.id] = session
        return session
