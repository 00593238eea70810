about:
  en: Research a subject, analyse it, and write a reviewed report.
  zh: 调研一个主题，做出分析，写成经过审阅的报告。
inputs: [subject]
stages:
  facts:
    role: researcher
    prompt: Collect what is known about {subject}, with a source for each claim.
  doubts:
    role: analyst
    prompt: List the risks, objections and open questions that a careful reader would raise about {subject}.
  draft:
    role: writer
    needs: [facts, doubts]
    prompt: Write a report on {subject} of about one page, with its sources.
  review:
    role: reviewer
    needs: [facts]
    prompt: |
      Check this draft against the facts, and list what must change.

      {draft.text}
    outputs:
      changes: list
  report:
    role: writer
    prompt: |
      Make these changes, and give the final report.

      {review.changes}

      The draft:

      {draft.text}
