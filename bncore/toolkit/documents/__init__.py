"""Words, tables, formulas and figures. Nothing here calls Streamlit."""
