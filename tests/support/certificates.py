"""A certificate authority in a folder."""

import ipaddress
from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat


class Authority:
    """`path` is its certificate."""

    def __init__(self, folder, name="ca"):
        self._folder, self._name = folder, name
        self._key = ec.generate_private_key(ec.SECP256R1())
        self.path = folder / f"{name}.crt"
        self._sign(self.path, name, self._key, x509.BasicConstraints(ca=True, path_length=0))

    def issue(self, name, hosts=("localhost", "127.0.0.1"), days=30):
        """Writes NAME.crt and NAME.key, and returns the settings that name them."""
        key = ec.generate_private_key(ec.SECP256R1())
        paths = self._folder / f"{name}.crt", self._folder / f"{name}.key"
        names = [
            x509.IPAddress(ipaddress.ip_address(host)) if host[0].isdigit() else x509.DNSName(host)
            for host in hosts
        ]
        self._sign(paths[0], name, key, x509.SubjectAlternativeName(names), days)
        paths[1].write_bytes(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
        return {"TRODDEN_TLS_CERT": str(paths[0]), "TRODDEN_TLS_KEY": str(paths[1])}

    def _sign(self, path, subject, key, extension, days=30):
        now = datetime.now(UTC)
        certificate = x509.CertificateBuilder(
            issuer_name=x509.Name.from_rfc4514_string(f"CN={self._name}"),
            subject_name=x509.Name.from_rfc4514_string(f"CN={subject}"),
            public_key=key.public_key(),
            serial_number=x509.random_serial_number(),
            not_valid_before=now - timedelta(days=2),
            not_valid_after=now + timedelta(days=days),
        ).add_extension(extension, critical=isinstance(extension, x509.BasicConstraints))
        path.write_bytes(certificate.sign(self._key, hashes.SHA256()).public_bytes(Encoding.PEM))
