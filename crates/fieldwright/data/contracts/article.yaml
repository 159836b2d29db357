contract: article
description: A news story or a blog post.
fields:
  title: {type: string, description: Headline of the article}
  author: {type: string, required: false, description: Name of the author}
  published_date: {type: date, required: false, description: Date the article was published}
