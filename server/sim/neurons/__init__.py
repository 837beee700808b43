"""Single neurons and small layered networks, trained by gradient or by evolution."""
