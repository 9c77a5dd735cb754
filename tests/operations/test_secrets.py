"""The secret key is replaced only on request, and a password is never sent in clear or printed."""

import json
import ssl
from contextlib import ExitStack

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from ddzsite.environment import mail_server
from tests.support.servers import free_port, manage
from tests.support.stored import SAMPLE

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")
PASSWORD = "hunter#2/x?y@z:["


@pytest.mark.parametrize("content", [None, "", " \r\n"])
def test_a_site_with_users_does_not_start_without_its_key(old_site, content):
    key = old_site["DDZ_DATA_DIR"] / "secret_key"
    key.unlink()
    if content is not None:
        key.write_text(content)
    done = manage("serve", "--port", 0, **old_site)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert f"{key} is missing, blank or unreadable" in done.stderr
    assert (key.read_bytes().decode() if key.exists() else None) == content


def test_no_other_command_replaces_a_lost_key(old_site, tmp_path):
    key = old_site["DDZ_DATA_DIR"] / "secret_key"
    kept = key.read_text()
    key.unlink()
    for command in (["tidy"], ["migrate"], ["backup", tmp_path / "backup.zip"]):
        assert "Put it back" in manage(*command, **old_site).stderr
    assert manage("audit", DDZ_SECRET_KEY=kept, **old_site).returncode == 0
    assert not key.exists()


def signed_in(site):
    """Return the names of the sample's people whose cookies still sign them in."""
    people = json.loads((SAMPLE / "sqlite.json").read_bytes())["people"]
    keys = {name: person["sessionid"] for name, person in people.items()}
    script = (
        "from accounts.sockets import session_user\n"
        f"for name, key in {keys}.items(): session_user({{'sessionid': key}}) and print(name)"
    )
    return set(manage("shell", "-v0", "-c", script, **site).stdout.split())


def test_a_key_that_is_not_the_databases_is_refused(old_site, tmp_path):
    def assert_refused(*command, naming="DDZ_SECRET_KEY", key="another key"):
        done = manage(*command, DDZ_SECRET_KEY=key, **old_site)
        assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
        assert f"{naming} is not this database's secret key" in done.stderr

    assert_refused("serve", "--port", 0)  # as an earlier release left it, with no fingerprint
    assert_refused("backup", tmp_path / "backup.zip")
    assert manage("audit", **old_site).returncode == 0
    assert_refused("migrate")
    (key := old_site["DDZ_DATA_DIR"] / "secret_key").write_text("another key")
    assert_refused("tidy", naming=key, key="")


def test_a_new_site_takes_any_key_until_it_has_a_user(tmp_path):
    site = {"DDZ_DATA_DIR": tmp_path, "DATABASE_URL": ""}
    assert manage("audit", **site).returncode == 0
    admin = ["createsuperuser", "--no-input", "--username", "admin"]
    assert manage(*admin, DDZ_SECRET_KEY="its own", **site).returncode == 0
    assert "is not this database's" in manage("audit", **site).stderr


def test_replacing_a_leaked_or_lost_key_keeps_the_guests_unless_told_not_to(old_site):
    file = old_site["DDZ_DATA_DIR"] / "secret_key"
    leaked = old_site | {"DDZ_SECRET_KEY": file.read_text()}
    assert "Set it to the new key" in manage("replace_key", **leaked).stderr
    assert signed_in(leaked) > {"guest"}

    chosen = old_site | {"DDZ_SECRET_KEY": "chosen by the operator"}
    assert "Guests still signed in: 1." in manage("replace_key", **chosen).stdout
    assert signed_in(chosen) == {"guest"}
    assert "is not this database's" in manage("audit", **leaked).stderr

    file.unlink()
    assert manage("replace_key", **old_site).returncode == 0
    assert (manage("audit", **old_site).returncode, signed_in(old_site)) == (0, {"guest"})
    assert "signed in: 0." in manage("replace_key", "--sign-out-guests", **old_site).stdout
    assert signed_in(old_site) == set()


class Mailbox:
    """A mail server on loopback, which notes each login and whether it was encrypted."""

    def __init__(self, folder, stack):
        self.logins, self.mails, self.stack = [], [], stack
        authority, self.trusted = trustme.CA(), folder / "authority.pem"
        authority.cert_pem.write_to_path(self.trusted)
        self.tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert("127.0.0.1").configure_cert(self.tls)

    def listen(self, **encryption):
        options = {"authenticator": self.log_in, "auth_require_tls": False, **encryption}
        server = Controller(self, "127.0.0.1", free_port(), **options)
        server.start()
        self.stack.callback(server.stop)
        return f"127.0.0.1:{server.port}"

    def log_in(self, server, session, envelope, mechanism, login):
        encrypted = server.transport.get_extra_info("ssl_object") is not None
        self.logins.append((login.login.decode(), login.password.decode(), encrypted))
        return AuthResult(success=True)

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.mails.append(envelope.rcpt_tos)
        return "250 OK"


@pytest.fixture
def mailbox(tmp_path):
    with ExitStack() as stack:
        yield Mailbox(tmp_path, stack)


def send_mail(url, **settings):
    site = {"DDZ_SMTP_URL": url, "DDZ_URL": "https://ddz.example.org"}
    return manage("sendtestemail", "ming@example.org", **site, **settings)


@pytest.mark.parametrize(
    ("scheme", "encryption", "password"),
    [("smtps", "ssl_context", PASSWORD), ("SMTP", "tls_context", PASSWORD.replace("#", "%23"))],
)
def test_a_login_is_encrypted(mailbox, scheme, encryption, password):
    url = f"{scheme}://me@example.org:{password}@{mailbox.listen(**{encryption: mailbox.tls})}"
    assert "CERTIFICATE_VERIFY_FAILED" in send_mail(url).stderr
    assert send_mail(url, SSL_CERT_FILE=mailbox.trusted).returncode == 0
    assert mailbox.logins == [("me@example.org", PASSWORD, True)]
    assert mailbox.mails == [["ming@example.org"]]


@pytest.mark.parametrize(("scheme", "cause"), [("smtp", "STARTTLS"), ("smtp+tls", "must look")])
def test_no_password_goes_to_a_server_that_offers_no_encryption(mailbox, scheme, cause):
    done = send_mail(f"{scheme}://me:{PASSWORD}@{mailbox.listen()}")
    assert (cause in done.stderr, mailbox.logins, mailbox.mails) == (True, [], [])


def test_port_465_is_encrypted_from_the_start(monkeypatch):
    monkeypatch.setenv("DDZ_SMTP_URL", "smtp://me:secret@mail.example.org:465")
    assert (mail_server().ssl, mail_server().starttls) == (True, False)


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("DDZ_SMTP_URL", "smtp://me:hunter#2"),
        ("DATABASE_URL", "postgres://me:hunter#2@127.0.0.1/ddz"),
        ("REDIS_URL", "redis://:hunter/2@127.0.0.1"),
    ],
)
def test_an_address_that_cannot_be_read_is_not_repeated(name, url):
    done = manage("check", **{name: url})
    assert done.stderr.startswith(f"ddz: {name} must look like")
    assert "hunter" not in done.stdout + done.stderr
