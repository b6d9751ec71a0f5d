"""A throwaway S3Proxy on loopback, with one bucket. The tests' build fetches its jar, and curl fills it."""

import subprocess
from pathlib import Path

from .postgres import free_port
from .shell import JAVA, ROOT, run

KEY, SECRET = "access-key", "secret-key"


class S3:
    def __init__(self, folder: Path) -> None:
        self.bucket = f"127.0.0.1:{free_port()}/bucket"
        (folder / "bucket").mkdir()
        settings = {
            "s3proxy.endpoint": "http://" + self.bucket.partition("/")[0],
            "s3proxy.authorization": "aws-v4",
            "s3proxy.identity": KEY,
            "s3proxy.credential": SECRET,
            "jclouds.provider": "filesystem-nio2",
            "jclouds.identity": "none",
            "jclouds.credential": "none",
            "jclouds.filesystem.basedir": folder,
        }
        conf = folder / "s3proxy.conf"
        conf.write_text("".join(f"{key}={value}\n" for key, value in settings.items()))
        command = [JAVA, "-XX:+UseSerialGC", "-jar", ROOT / "target/servers/s3proxy.jar", "--properties", conf]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def __enter__(self) -> "S3":
        return self

    def __exit__(self, *error: object) -> None:
        self.process.terminate()
        self.process.wait()

    def put(self, file: Path) -> str:
        """Waits for the server to start, and returns the object's address."""
        signed = ["--aws-sigv4", "aws:amz:us-east-1:s3", "-u", f"{KEY}:{SECRET}"]
        signed += ["-H", "x-amz-content-sha256: UNSIGNED-PAYLOAD"]
        patient = ["--retry", "6", "--retry-connrefused", "--noproxy", "*"]
        run(["curl", "-fsS", *signed, *patient, "-T", file, f"http://{self.bucket}/{file.name}"])
        return f"s3://{self.bucket}/{file.name}"
