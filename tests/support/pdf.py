"""Small real PDFs from our own words."""


def pdf(*pages):
    """One page for each text, in Latin-1."""
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", "", "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"]
    for text in pages:
        lines = (line.replace("\\", r"\\").replace("(", r"\(").replace(")", r"\)") for line in text.splitlines())
        stream = "BT /F1 11 Tf 14 TL 56 780 Td " + " ".join(f"({line}) Tj T*" for line in lines) + " ET"
        objects.append(f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream")
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents {len(objects)} 0 R"
            " /Resources << /Font << /F1 3 0 R >> >> >>"
        )
    kids = " ".join(f"{number} 0 R" for number in range(5, len(objects) + 1, 2))
    objects[1] = f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>"
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    return (
        f"{body}xref\n0 {size}\n{table}trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF\n".encode(
            "latin-1"
        )
    )


OFFICE_MOVE = pdf(
    "Office move: plan for the board\n"
    "The company leaves its rooms in Mill Street and moves to the Harbour Building on 14 March 2027.\n"
    "The new floor has desks for 85 people and six meeting rooms.",
    "Budget\n"
    "The move has a budget of 240,000 euros. Furniture takes 90,000 euros of it.\n"
    "The yearly rent falls by 12 percent.",
    "Risks and decision\n"
    "The network cabling may be late, which would delay the move by two weeks.\n"
    "The board must sign the lease by 31 January 2027.",
)
