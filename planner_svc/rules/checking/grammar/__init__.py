"""A grammar of assertion sentences, in English and Chinese. `compounds.Sentence` is its way in."""
