"""What every service needs: the contracts, serving, telemetry, text comparison and the lexicon."""
