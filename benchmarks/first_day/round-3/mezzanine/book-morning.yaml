case: Book a morning place
goal: Book the morning session of the Composting workshop for Ivan Example (ivan@example.com) and make sure the site says "your place is reserved".
