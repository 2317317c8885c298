"""The files through which other sites link to a docgen site, and the reverse. Makes no network request."""
