return {
  extends = "guideline",
  width = 6,
  height = 8,
  previews = 2,
}
