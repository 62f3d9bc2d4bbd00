"""Serving the home network takes this machine's addresses, and a certificate.

The certificate is saved, so that a tablet seldom warns of it.
"""

import contextlib
import ipaddress
import re
import socket
import ssl
from datetime import datetime, timedelta, timezone
from pathlib import Path

import ifaddr
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID

from voiceguess.problems import FileProblem, UsageProblem
from voiceguess.storage import files
from voiceguess.web.server import Site

FORMAT = 1
_HEADING = f"voiceguess certificate, format {FORMAT}\n".encode()
_LIFE = timedelta(days=800)  # Apple's devices refuse more than 825
_RENEW_BEFORE = timedelta(days=30)
_TUNNEL = re.compile(r"(?i)tun|tap|wg|wireguard|tailscale|vpn")
_BRIDGE = re.compile(r"(?i)docker|bridge|br[-\d]|veth|vir|vmnet|vbox")
_FAR_AWAY = ("203.0.113.1", 9)  # This address is set aside for examples, and no network has it.


def site(secret: str, certificate: str | None, key: str | None) -> Site:
    """Return an HTTPS site with the user's certificate, which may hold its key, or with our own."""
    name = socket.gethostname().lower()
    names = ["localhost", name, f"{name.partition('.')[0]}.local"]
    hosts = addresses() or ["127.0.0.1"]
    file = Path(certificate) if certificate else _our_certificate(names, hosts)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        tls.load_cert_chain(file, key, password="")  # Otherwise OpenSSL would ask for one.
        own = _names_in(x509.load_pem_x509_certificate(file.read_bytes()))
    except (OSError, ValueError) as error:
        cause = (
            error.strerror if type(error) is not ssl.SSLError and isinstance(error, OSError) else ""
        )
        both = f"{file} and {key}" if key else file
        raise UsageProblem(
            f"Cannot use {both}: {cause or 'that is no certificate with its key'}. Give PEM files "
            "with no password as --certificate and --key, or leave both out."
        ) from None
    if certificate:
        hosts = list(dict.fromkeys([*(host for host in own if "*" not in host), *hosts]))
    return Site(secret, "0.0.0.0", tuple(hosts), (*names, *own), tls)


def addresses() -> list[str]:
    """Return this machine's addresses, with those that a tablet is likeliest to reach first."""
    routed = _address_of_the_default_route()
    adapters = {
        each.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not each.ip.startswith(("127.", "169.254."))
    }

    def rank(address: str) -> tuple[bool, ...]:
        """Rank a VPN last, the default route first, and a virtual machine's bridge low."""
        tunnel, bridge = (bool(kind.search(adapters[address])) for kind in (_TUNNEL, _BRIDGE))
        return tunnel, address != routed, bridge, not address.startswith("192.168.")

    return sorted(adapters, key=rank)


def _address_of_the_default_route() -> str | None:
    """Look up the default route by connecting a datagram socket, which sends nothing."""
    with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as unused:
        unused.connect(_FAR_AWAY)
        return str(unused.getsockname()[0])
    return None


def _our_certificate(names: list[str], hosts: list[str]) -> Path:
    path = files.data_folder() / "lan.pem"
    with files.changing(path):
        kept = files.read(path) or b""
        heading = re.match(rb"voiceguess certificate, format (\d{1,9})", kept)
        if heading and int(heading[1]) > FORMAT:
            raise FileProblem(f"{path} was written by a newer voiceguess. Upgrade to use it.")
        if not _is_usable(kept, hosts[0]):
            files.write(path, _HEADING + _self_signed(names, hosts))
    return path


def _is_usable(pem: bytes, host: str) -> bool:
    try:
        serialization.load_pem_private_key(pem, None)
        certificate = x509.load_pem_x509_certificate(pem)
    except (ValueError, TypeError):
        return False
    lasts = certificate.not_valid_after_utc > datetime.now(timezone.utc) + _RENEW_BEFORE
    return lasts and host in _names_in(certificate)


def _names_in(certificate: x509.Certificate) -> list[str]:
    lists = (
        e.value for e in certificate.extensions if isinstance(e.value, x509.SubjectAlternativeName)
    )
    kinds = (x509.DNSName, x509.IPAddress)
    names = (str(name.value).lower() for each in lists for name in each if isinstance(name, kinds))
    return [name for name in names if ":" not in name]  # Only IPv4 is served.


def _self_signed(names: list[str], hosts: list[str]) -> bytes:
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(timezone.utc)
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "voiceguess")])
    others: list[x509.GeneralName] = [x509.DNSName(name) for name in names if name.isascii()]
    others += [x509.IPAddress(ipaddress.ip_address(host)) for host in {*hosts, "127.0.0.1"}]
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))  # A tablet's clock may be behind.
        .not_valid_after(now + _LIFE)
        .add_extension(x509.SubjectAlternativeName(others), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    return certificate.public_bytes(pem) + key.private_bytes(
        pem, form, serialization.NoEncryption()
    )
