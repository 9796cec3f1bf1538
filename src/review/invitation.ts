/** `POST /invitations`, on a team server. */
export interface NewInvitation {
  id: string;
  link: string;
  /** Where the link leads. */
  page: string;
  expiresAt: string;
}
