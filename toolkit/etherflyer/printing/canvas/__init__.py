"""One drawing layer, written out as PDF, SVG or PNG."""
