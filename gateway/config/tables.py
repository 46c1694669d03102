"""The tables of game.toml, as frozen values with their defaults. docs/configuration.md describes each key."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Self
from zoneinfo import ZoneInfo

from gateway.config.endpoint import Endpoint
from gateway.config.secret import OAuthSettings, Secret

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

Security = Literal["tls", "starttls", "none"]


@dataclass(frozen=True)
class GameSettings:
    address: str
    name: str = "Nomic Exquis"
    timezone: str = "Europe/Paris"
    maintainers: tuple[str, ...] = ()
    personal_addresses: bool = True
    readings: bool = False
    former_addresses: tuple[str, ...] | None = None  # None: those that the game remembers

    @property
    def addresses(self) -> list[str]:
        """All that are read, in lower case."""
        return [each.lower() for each in (self.address, *(self.former_addresses or ()))]

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def domain(self) -> str:
        return self.address.rpartition("@")[2].lower()

    def owns(self, address: str) -> bool:
        """An address of the game's, with or without a +suffix (RFC 5233)."""
        local, _, domain = address.lower().rpartition("@")
        ours = (each.rpartition("@") for each in self.addresses)
        return any(domain == host and f"{local}+".startswith(f"{name}+") for name, _, host in ours)


@dataclass(frozen=True)
class SmtpSettings:
    listen: Endpoint | None = None
    certificate: Path | None = None
    key: Path | None = None


@dataclass(frozen=True)
class LmtpSettings:
    listen: Endpoint | None = None
    queue_seconds: float = 660


@dataclass(frozen=True)
class ImapSettings:
    host: str
    user: str
    port: int = 993
    security: Security = "tls"
    password: Secret | None = None
    token: Secret | None = None
    folder: str = "INBOX"
    poll_seconds: float = 60
    ca_file: Path | None = None
    junk: bool = True

    @property
    def endpoint(self) -> Endpoint:
        return Endpoint(self.host, self.port)


@dataclass(frozen=True)
class RelaySettings:
    host: str
    port: int
    security: Security
    user: str | None = None
    password: Secret | None = None
    token: Secret | None = None
    ca_file: Path | None = None
    per_hour: int | None = None
    per_day: int | None = None

    @classmethod
    def at(cls, endpoint: Endpoint) -> Self:
        """A relay that needs no login, with the default security: what --relay HOST:PORT means."""
        return cls(endpoint.host, endpoint.port, relay_security(endpoint, logs_in=False))

    @property
    def endpoint(self) -> Endpoint:
        return Endpoint(self.host, self.port)


@dataclass(frozen=True)
class NewsSettings:
    host: str
    group: str
    port: int = 563
    security: Security = "tls"
    user: str | None = None
    password: Secret | None = None
    ca_file: Path | None = None
    poll_seconds: float = 60
    tag: str | None = None  # without its brackets
    believe_from: bool = False

    @property
    def endpoint(self) -> Endpoint:
        return Endpoint(self.host, self.port)


@dataclass(frozen=True)
class DkimSettings:
    selector: str
    key: Path
    domain: str


@dataclass(frozen=True)
class ProofSettings:
    trusted_server: str | None = None
    dkim: bool = True


@dataclass(frozen=True)
class LimitsSettings:
    mail_bytes: int = 10_000_000
    mails_per_hour: int = 300
    confirmations_per_day: int = 5
    plugin_seconds: float = 2
    retry_days: float = 5
    text_characters: int = 10_000
    propositions_per_player: int = 100


@dataclass(frozen=True)
class MembershipSettings:
    approval: bool = True


@dataclass(frozen=True)
class DigestSettings:
    day: str = "sunday"
    hour: int = 18

    @property
    def weekday(self) -> int:
        """Monday is 0, as in `datetime.weekday`."""
        return WEEKDAYS.index(self.day)


@dataclass(frozen=True)
class SiteSettings:
    folder: Path | None = None
    url: str | None = None
    contact: str | None = None


@dataclass(frozen=True)
class Settings:
    folder: Path
    game: GameSettings
    smtp: SmtpSettings = field(default_factory=SmtpSettings)
    lmtp: LmtpSettings = field(default_factory=LmtpSettings)
    imap: ImapSettings | None = None
    relay: RelaySettings | None = None
    oauth: OAuthSettings | None = None
    dkim: DkimSettings | None = None
    proof: ProofSettings = field(default_factory=ProofSettings)
    limits: LimitsSettings = field(default_factory=LimitsSettings)
    membership: MembershipSettings = field(default_factory=MembershipSettings)
    digest: DigestSettings = field(default_factory=DigestSettings)
    site: SiteSettings = field(default_factory=SiteSettings)
    news: NewsSettings | None = None


def relay_security(endpoint: Endpoint, logs_in: bool) -> Security:
    """The default: in clear only on loopback, and with no password."""
    if endpoint.port == 465:
        return "tls"
    return "none" if endpoint.is_loopback and not logs_in else "starttls"
