inputs: [subject]
stages:
  facts:
    role: researcher
    prompt:
      en: Collect what is known about {subject}, with a source for each claim.
      zh: 收集关于“{subject}”的已知情况，每条说法都注明来源。
  doubts:
    role: analyst
    prompt:
      en: List the risks, objections and open questions that a careful reader would raise about {subject}.
      zh: 列出细心的读者对“{subject}”会提出的风险、异议和疑问。
  draft:
    role: writer
    needs: [facts, doubts]
    prompt:
      en: Write a report on {subject} of about one page, with its sources.
      zh: 就“{subject}”写一份约一页的报告，并列出来源。
  review:
    role: reviewer
    needs: [facts]
    prompt:
      en: "Check this draft against the facts, and list what must change.\n\n{draft.text}"
      zh: "对照事实检查这份草稿，列出必须修改的地方。\n\n{draft.text}"
    outputs:
      changes: list
  report:
    role: writer
    prompt:
      en: "Make these changes, and give the final report.\n\n{review.changes}\n\nThe draft:\n\n{draft.text}"
      zh: "按以下意见修改，给出最终报告。\n\n{review.changes}\n\n草稿：\n\n{draft.text}"
