"""Cases written without the manual, on third-party apps, and judged by the apps' own data."""
